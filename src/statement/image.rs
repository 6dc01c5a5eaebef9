//! The images that documents show, read from inside the problem's boundary.

use std::path::Path;
use std::sync::Arc;

use base64::Engine as _;
use imagesize::ImageType;

use super::{comments, pdf};
use crate::boundary::Boundary;
use crate::diagnostic::Diagnostic;
use crate::files;

const MAX_IMAGE_BYTES: u64 = 32 << 20;

#[derive(Debug)]
pub struct Image {
    /// Safe in a file name, a link and TeX, and different for different content.
    stem: String,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
    /// Width and height, where it is made of pixels.
    pub pixels: Option<(usize, usize)>,
}

/// The files that go beside a written document.
#[derive(Default)]
pub struct Gallery {
    pub files: Vec<(String, Vec<u8>)>,
    pub errors: Vec<Diagnostic>,
}

impl Image {
    /// The image that a document in `folder` names as `link`. The error has no place yet.
    pub fn load(link: &str, folder: &Path, boundary: &Boundary) -> Result<Arc<Image>, Diagnostic> {
        if link.contains("://") || link.starts_with("//") || link.starts_with("data:") {
            return Err(Diagnostic::error("images are not fetched")
                .help("save the image beside this file, and give its name"));
        }
        let spellings = [link.to_owned(), link.replace("%20", " ").replace('\\', "/")];
        let mut paths = spellings.iter().map(|spelling| folder.join(spelling));
        let path = paths
            .find(|path| path.symlink_metadata().is_ok())
            .ok_or_else(|| {
                let beside = std::fs::read_dir(Path::new(".").join(folder))
                    .into_iter()
                    .flatten();
                let names: Vec<String> = beside
                    .flatten()
                    .map(|entry| entry.file_name().to_string_lossy().into())
                    .collect();
                let help = match crate::diagnostic::nearest(link, names.iter().map(String::as_str))
                {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => "images are named relative to this file".to_owned(),
                };
                Diagnostic::error(format!("there is no image `{link}`")).help(help)
            })?;
        let mut bytes = files::read_limited(&boundary.resolve(&path)?, MAX_IMAGE_BYTES)?;
        let extension = kind(&bytes, &path).ok_or_else(|| {
            Diagnostic::error(format!("`{link}` is not an image that can be shown"))
                .help("use PNG, JPEG, GIF, WebP, SVG or PDF")
        })?;
        if extension == "svg" {
            bytes = comments::strip_markup(&bytes, &path)?;
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let words = name
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|it| !it.is_empty());
        let hash = blake3::hash(&bytes).to_hex();
        let stem = words
            .take(4)
            .chain([&hash[..8]])
            .collect::<Vec<_>>()
            .join("-");
        let pixels = imagesize::blob_size(&bytes)
            .ok()
            .map(|size| (size.width, size.height));
        Ok(Arc::new(Image {
            stem,
            extension,
            bytes,
            pixels,
        }))
    }

    pub fn name(&self) -> String {
        format!("{}.{}", self.stem, self.extension)
    }

    pub fn data_url(&self) -> Result<String, Diagnostic> {
        let (kind, bytes) = match self.extension {
            "pdf" => ("png", &pdf::rasterize(self)?),
            "jpg" => ("jpeg", &self.bytes),
            "svg" => ("svg+xml", &self.bytes),
            other => (other, &self.bytes),
        };
        Ok(data_url(&format!("image/{kind}"), bytes))
    }
}

pub fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!(
        "data:{media_type};base64,{}",
        base64::engine::general_purpose::STANDARD.encode(bytes)
    )
}

/// Pixels go by their content, since they are often saved under the wrong ending.
fn kind(bytes: &[u8], path: &Path) -> Option<&'static str> {
    match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => Some("png"),
        Ok(ImageType::Jpeg) => Some("jpg"),
        Ok(ImageType::Gif) => Some("gif"),
        Ok(ImageType::Webp) => Some("webp"),
        _ => {
            let ending = path.extension()?;
            ["svg", "pdf"]
                .into_iter()
                .find(|it| ending.eq_ignore_ascii_case(it))
        }
    }
}

impl Gallery {
    /// Adds an image as PNG or JPEG, which every judge shows, and gives its name.
    pub fn add(&mut self, image: &Image) -> String {
        let as_it_is = matches!(image.extension, "png" | "jpg");
        let name = if as_it_is {
            image.name()
        } else {
            format!("{}.png", image.stem)
        };
        if self.files.iter().all(|(known, _)| *known != name) {
            match if as_it_is {
                Ok(image.bytes.clone())
            } else {
                pdf::rasterize(image)
            } {
                Ok(bytes) => self.files.push((name.clone(), bytes)),
                Err(error) => self.errors.push(error),
            }
        }
        name
    }

    pub fn finish(self) -> Result<Vec<(String, Vec<u8>)>, Vec<Diagnostic>> {
        if self.errors.is_empty() {
            Ok(self.files)
        } else {
            Err(self.errors)
        }
    }
}
