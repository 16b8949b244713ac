// Sets the Manuscript of manuscript.py. Its strings are only ever shown, never evaluated.

#let report = json(bytes(sys.inputs.manuscript))
#let (language, region) = (sys.inputs.language, sys.inputs.region)
#let (ink, muted, rule) = (rgb("1c1f23"), rgb("59616b"), rgb("d5d9de"))
#let (accent, warning) = (rgb("17568f"), rgb("9a4a00"))

// Typst falls back to any installed font. Han characters differ by language, so theirs are named.
#let han = (
  ja: ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic"),
  ko: ("Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"),
  zh: if region in ("tw", "hk") { ("Noto Sans CJK TC", "PingFang TC", "Microsoft JhengHei") } else {
    ("Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei")
  },
)
#let others = han.at(language, default: han.zh)
#let serif = ("Libertinus Serif", "Noto Serif", "Times New Roman", "DejaVu Serif", ..others)
#let sans = ("Helvetica Neue", "Arial", "Liberation Sans", "DejaVu Sans", "Libertinus Serif", ..others)
#let small(body, fill: muted, size: 8pt) = text(font: sans, size: size, fill: fill, body)

// Typst refuses a link of 8,000 bytes.
#let linked(target, body) = if target == none or target.len() > 4000 { body } else {
  link(if target.starts-with("#") { label(target.slice(1)) } else { target }, text(fill: accent, body))
}
#let anchored(name, body) = if name == none { body } else [#body#label(name)]

#let spans(parts) = for (index, span) in parts.enumerate() {
  if span.kind == "Text" {
    let styles = (plain: body => body, emphasis: emph, strong: strong, highlight: strong, superscript: super)
    linked(span.link, styles.at(span.style)(span.text))
  } else if span.kind == "Cite" {
    if index > 0 and parts.at(index - 1).kind == "Cite" { h(0.01pt) }  // A line may break here.
    linked(span.link, if span.small { text(font: sans, size: 7.5pt, spans(span.label)) } else { spans(span.label) })
  } else {
    [#metadata(span.sign)<mark>]
    sym.wj + small(span.sign, size: 7.5pt)
  }
}

#let length(parts) = parts.map(one => one.at("text", default: "").len()).sum(default: 0)

#let grid-of(part) = {
  let (head, ..rows) = part.rows
  set text(font: sans, size: if head.len() > 5 { 7.5pt } else { 8.5pt }, hyphenate: true)
  set par(leading: 0.55em)
  // A row stays on one page, unless it could be taller than one.
  let cell(parts) = table.cell(breakable: length(parts) > 400, spans(parts))
  table(
    columns: part.shares.map(share => share * 1fr),
    inset: (left: 0pt, right: 8pt, y: 5pt),
    stroke: (_, y) => (bottom: if y == 0 { 0.9pt + ink } else { 0.5pt + rule }),
    table.header(..head.map(parts => strong(spans(parts)))),
    ..rows.map(row => row.map(cell)).flatten(),
  )
}

#let item(one) = {
  set text(font: sans, size: 8.5pt)
  let words = spans(one.spans)
  if one.address != none { words += linebreak() + small(spans((one.address,))) }
  let mark = text(fill: muted, spans((one.label,)))
  let body = if one.label.text.len() in range(1, 9) { grid(columns: (30pt, 1fr), mark, words) } else {
    par(hanging-indent: 30pt, if one.label.text != "" { mark + " " } + words)
  }
  anchored(one.anchor, block(spacing: 8pt, body))
}

#let show-block(part) = if part.kind == "Heading" {
  anchored(part.anchor, heading(level: part.level, outlined: part.anchor != none, bookmarked: true, spans(part.spans)))
} else if part.kind == "Paragraph" {
  let words = spans(part.spans)
  par((body: words, notice: small(strong(words), fill: warning)).at(part.style))
} else if part.kind == "Bullets" {
  list(spacing: 0.8em, ..part.items.map(spans))
} else if part.kind == "Quotation" {
  block(stroke: (left: 2pt + rule), inset: (x: 10pt, y: 2pt), breakable: length(part.spans) > 800, {
    spans(part.spans)
    block(above: 7pt, small(spans(part.credit)))
  })
} else if part.kind == "Table" {
  grid-of(part)
} else if part.kind == "Picture" {
  block(breakable: false, spacing: 14pt, {
    block(below: 8pt, small(part.caption))
    image(bytes(part.svg), format: "svg", width: 100%, alt: part.caption)
  })
} else if part.kind == "Listing" {
  for one in part.items { item(one) }
}

// Each page's footer explains the marks on that page.
#let footer = context {
  let signs = query(<mark>).filter(one => one.location().page() == here().page()).map(one => one.value)
  let lines = report.legend.filter(one => one.sign in signs).map(one => one.sign + "\u{a0}" + one.meaning)
  small(size: 7pt, grid(columns: (1fr, auto), gutter: 2em, lines.join("\u{2003}"), counter(page).display("1 / 1", both: true)))
}

#set document(title: report.title)
#set page(paper: "a4", margin: (x: 24mm, top: 22mm, bottom: 26mm), footer: footer)
#set text(font: serif, size: 11pt, fill: ink, lang: language, region: if region != "" { region })
#set par(leading: 0.62em, spacing: 1.25em)
#show heading: it => {
  let (size, above) = ((13.5pt, 22pt), (11pt, 16pt), (9.5pt, 13pt)).at(calc.min(it.level, 3) - 1)
  set text(font: sans, size: size, fill: if it.level < 3 { ink } else { muted })
  block(above: above, below: 9pt, sticky: true, it.body)
}

#block(width: 100%, stroke: (bottom: 1.2pt + ink), inset: (bottom: 9pt), {
  par(leading: 0.55em, text(font: sans, weight: "bold", size: if report.long_title { 11pt } else { 18pt }, report.title))
  for line in report.subtitle { par(small(line, size: 8.5pt)) }
})
#if "notice" in sys.inputs { par(small(sys.inputs.notice, fill: warning)) }
#for part in report.warnings { show-block(part) }
#if report.contents != none {
  set text(font: sans, size: 9pt)
  outline(title: report.contents, depth: 2, indent: 1.2em)
}
#for section in report.body + report.back_matter {
  for part in (section.heading, ..section.blocks) { show-block(part) }
}
