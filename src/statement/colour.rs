//! The colours of text, as TeX and HTML name them.

/// Red, green and blue.
pub type Colour = [u8; 3];

const NAMED: [(&str, u32); 19] = [
    ("black", 0x000000),
    ("blue", 0x0000ff),
    ("brown", 0xa52a2a),
    ("cyan", 0x00aeef),
    ("darkgray", 0x404040),
    ("gray", 0x808080),
    ("green", 0x008000),
    ("grey", 0x808080),
    ("lightgray", 0xbfbfbf),
    ("lime", 0x80c000),
    ("magenta", 0xff00ff),
    ("olive", 0x808000),
    ("orange", 0xff8000),
    ("pink", 0xff8fa0),
    ("purple", 0x800080),
    ("red", 0xff0000),
    ("teal", 0x008080),
    ("violet", 0x8000c0),
    ("yellow", 0xe0c000),
];

pub const WHITE: Colour = [255; 3];

/// A name, `#rgb` or `#rrggbb`.
pub fn parse(text: &str) -> Option<Colour> {
    let text = text.trim().to_ascii_lowercase();
    let value = match text.strip_prefix('#') {
        Some(short) if short.len() == 3 => {
            let doubled: String = short.chars().flat_map(|digit| [digit; 2]).collect();
            u32::from_str_radix(&doubled, 16).ok()?
        }
        Some(long) if long.len() == 6 => u32::from_str_radix(long, 16).ok()?,
        None if text == "white" => return Some(WHITE),
        _ => NAMED.iter().find(|named| named.0 == text)?.1,
    };
    let [_, red, green, blue] = value.to_be_bytes();
    Some([red, green, blue])
}

pub fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
