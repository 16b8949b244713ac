// Formats citations and a bibliography in a CSL style, as HTML for styles.py to read.

#let given = json(bytes(sys.inputs.given))
#set text(lang: given.language)

#for cluster in given.clusters {
  html.div(class: "cluster", for (key, locator) in cluster { cite(label(key), supplement: locator) })
}
#bibliography(
  bytes(given.works),
  style: if given.xml == none { given.name } else { bytes(given.xml) },
  title: none,
)
