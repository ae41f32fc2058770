- id: seamline
  name: seamline check
  description: Check morpheme segmentation, tree and parallel datasets.
  entry: seamline check --skip-unknown
  language: python
  files: '(?i)\.(tsv|txt|jsonl?|predictions|gold|vocab|gz|[a-z]{2,3})$'
  require_serial: true
