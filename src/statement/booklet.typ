// The look of booklets and slides. The first font of each list comes with Typst.
//
// A jury's template may define any of these functions anew, with the same parameters. Those that it
// leaves out stay as they are here. `logo` is none, or an image that takes the height of its box.
#let thin = 0.5pt + luma(90)
#let shade = luma(245)
#let accent = rgb("#1f3d66")

// Around the whole document.
#let booklet(title, paper, body) = {
  set document(title: title, date: none)
  set page(paper: paper, margin: (x: 10.5%, top: 2.5cm, bottom: 2.4cm))
  set text(size: 11pt)
  set par(justify: true, leading: 0.6em, spacing: 0.95em)
  set list(indent: 0.8em, spacing: 0.8em)
  set enum(indent: 0.8em, spacing: 0.8em)
  show heading: set block(above: 1.35em, below: 0.75em)
  show heading: set text(size: 11pt)
  show heading.where(level: 1): set text(size: 21pt)
  show heading.where(level: 2): set text(size: 13pt)
  show raw: set text(size: 9pt, dir: ltr)
  show raw.where(block: true): set par(justify: false, leading: 0.5em)
  show math.equation: set text(dir: ltr)
  show link: underline
  body
}

// Around all that is in one language.
#let spoken(lang, region, dir, body) = {
  let han = if lang == "ja" { "JP" } else if lang == "ko" { "KR" } else if region in ("TW", "HK") { "TC" } else { "SC" }
  let others = ("Noto Serif", "Noto Naskh Arabic", "Noto Serif CJK " + han)
  set text(lang: lang, region: region, dir: dir, font: ("Libertinus Serif", ..others))
  show raw: set text(font: ("DejaVu Sans Mono", "Noto Sans Mono CJK " + han))
  set par(leading: 0.8em) if lang in ("zh", "ja", "ko", "ar", "fa")
  body
}

// Keeps the order of a left-to-right run among right-to-left words.
#let isolated(body) = context if text.dir == rtl { box(text(dir: ltr, body)) } else { body }
#let value(body) = context if text.dir == rtl { "\u{2068}" + body + "\u{2069}" } else { body }
#let code(source) = isolated(raw(source))
// Only a long formula is worth breaking between lines.
#let formula(body) = context if measure(body).width < 4cm { box(body) } else { body }
#let words(source) = text(font: "Libertinus Serif", source)

#let titles(title, subtitles, logo) = {
  set par(justify: false)
  if logo != none { block(height: 3.5cm, below: 1.2cm, logo) }
  text(size: 28pt, weight: "bold", title)
  for line in subtitles { block(above: 1.4em, text(size: 15pt, line)) }
}

// Each row has a problem's letter, its title and its limits.
#let cover(title, subtitles, logo, rows) = page(align(center, {
  set par(justify: false)
  v(1fr)
  titles(title, subtitles, logo)
  v(2cm)
  set text(size: 12pt)
  context {
    let starts = query(heading.where(level: 1)).map(it => it.location())
    let columns = rows.first().len() + 1
    table(
      columns: columns,
      align: (column, _) => if column < 2 { start } else { end },
      stroke: none,
      inset: (x: 0.8em, y: 0.55em),
      table.hline(stroke: 0.8pt),
      ..rows.zip(starts).map(((row, start)) => (strong(row.first()), ..row.slice(1).map(value), str(start.page()))).flatten(),
      table.hline(stroke: 0.8pt),
    )
  }
  v(2fr)
}))

// Apart, so that right-to-left words keep to their end of the line.
#let ends(first, last) = grid(columns: (1fr, auto), column-gutter: 1em, align: (start + bottom, end + bottom), first, last)
#let titled(label, title) = if label != none { value(label) + ": " } + value(title)

#let notes(body) = page(footer: context text(size: 9.5pt, ends(none, counter(page).display())), body)

// `contest` may be empty, and `label` none. Each fact is a name and a value.
#let problem(contest, logo, label, title, facts, body) = page(
  header: if contest != "" or logo != none {
    let line = ends(text(size: 9.5pt, value(contest)), if logo != none { box(height: 0.9cm, logo) })
    block(width: 100%, stroke: (bottom: thin), inset: (bottom: 5pt), line)
  },
  footer: context text(size: 9.5pt, ends(titled(label, title), counter(page).display())),
  {
    block(width: 100%, below: 1.8em, align(center, {
      set par(justify: false)
      if label != none { text(size: 14pt, label) }
      show heading: set block(above: 0.55em, below: 0.6em)
      heading(level: 1, title)
      text(size: 10pt, facts.map(((name, fact)) => box(name + ": " + value(fact))).join(h(2em)))
    }))
    body
  },
)

// Around all slides, in place of `booklet`.
#let slides(title, paper, body) = booklet(title, paper, {
  set page(paper: "presentation-16-9", margin: (x: 1.8cm, top: 3cm, bottom: 1.5cm))
  set text(size: 18pt)
  set par(justify: false)
  show heading: set text(size: 18pt, fill: accent)
  show heading.where(level: 2): set text(size: 22pt)
  show raw: set text(size: 14pt)
  body
})

#let title-slide(title, subtitles, logo) = page(align(center + horizon, titles(title, subtitles, logo)))

// Text that does not fit is made a little smaller. If that is not enough, it goes on to a further page.
#let slide(contest, logo, label, title, body) = page(
  header: block(width: 100%, stroke: (bottom: 1.5pt + accent), inset: (bottom: 9pt), ends(
    text(size: 24pt, weight: "bold", fill: accent, titled(label, title)),
    if logo != none { box(height: 1.2cm, logo) },
  )),
  footer: context text(size: 11pt, ends(value(contest), counter(page).display())),
  layout(space => {
    let fits(size) = measure(text(size: size, body), width: space.width).height <= space.height
    let size = (1em, 0.9em, 0.8em).find(fits)
    text(size: if size == none { 1em } else { size }, body)
  }),
)

#let rule() = line(length: 100%, stroke: thin)
#let lines(source) = align(left, raw(block: true, source))
#let framed(source, ..options) = block(width: 100%, stroke: thin, inset: 6pt, ..options, lines(source))
#let listing(source) = block(width: 100%, fill: shade, inset: 7pt, lines(source))
#let quotation(body) = pad(x: 2em, body)

// A formula that is wider than the page is made smaller.
#let displayed(formula) = layout(space => {
  let natural = measure(box(math.equation(block: true, formula.body))).width
  set text(size: 1em * calc.min(1, space.width / calc.max(natural, 1pt)))
  block(width: 100%, math.equation(block: true, formula.body))
})

// `draw` is `image` with its file given. Pixels are as large as on a screen, if the page has room.
#let picture(draw, description, width, pixels) = context {
  let (full, most) = (page.width * 0.78, calc.min(10cm, page.height * 0.5))
  let natural = measure(draw(width: if pixels == none { auto } else { pixels * 0.75pt }))
  let wanted = if width == auto { natural.width } else { width * full }
  let tallest = if width == auto { most } else { page.height * 0.62 }
  box(draw(alt: description, width: calc.min(wanted, full, natural.width * (tallest / natural.height))))
}

#let illustration(pictures, caption) = block(width: 100%, breakable: false, spacing: 1.3em, align(center, {
  set par(justify: false)
  pictures.join(h(1em, weak: true))
  if caption != [] { block(above: 0.8em, text(size: 10pt, caption)) }
}))

// What is short stays on one page.
#let together(body) = layout(space => {
  block(breakable: measure(body, width: space.width).height > 8cm, width: 100%, body)
})

// A table without a head may be a board, so it shows every cell.
#let tabular(columns, head, cells, dir) = together(align(center, {
  set text(dir: dir) if dir != auto
  set par(justify: false)
  if head == () {
    table(columns: columns.len(), align: columns, stroke: thin, inset: (x: 0.6em, y: 0.45em),
      ..cells.map(cell => if cell == [] { hide[X] } else { cell }))
  } else {
    table(
      columns: columns.len(),
      align: columns,
      stroke: none,
      inset: (x: 0.7em, y: 0.45em),
      table.hline(stroke: 0.8pt),
      table.header(..head.map(strong), table.hline(stroke: thin)),
      ..cells,
      table.hline(stroke: 0.8pt),
    )
  }
}))

#let side(name) = text(size: 9.5pt, weight: "bold", name)
#let example(title, body) = block(above: 1.6em, below: 1.1em, together(heading(level: 2, title) + body))

#let sample(title, names, sources, wide) = example(title, if wide {
  for (name, source) in names.zip(sources) {
    block(sticky: true, below: 5pt, side(name))
    framed(source)
  }
} else {
  grid(
    columns: (1fr, 1fr),
    column-gutter: 8pt,
    grid.header(..names.map(name => pad(bottom: 5pt, side(name)))),
    ..sources.map(source => grid.cell(stroke: thin, inset: 6pt, lines(source))),
  )
})

#let dialogue(title, read, write, turns) = example(title, {
  block(sticky: true, below: 5pt, side(read) + h(1fr) + side(write))
  for (place, source) in turns {
    let fill = if place == start { shade }
    let width = if source.split("\n").any(line => line.clusters().len() > 48) { 100% } else { 60% }
    let turn = if place == center { side(source) } else { framed(source, width: width, inset: (x: 6pt, y: 4.5pt), fill: fill) }
    block(width: 100%, spacing: if place == center { 7pt } else { 2.5pt }, align(place, turn))
  }
})

