- id: nfogen-lint
  name: nfogen lint
  description: Lint each changed NML source as a set of its own.
  entry: nfogen lint --separately
  language: python
  files: (?i)\.nml$
  require_serial: true
- id: nfogen-lint-set
  name: nfogen lint
  description: Lint the set named in `args` when any of its sources, language files or sheets changes.
  entry: nfogen lint
  args: [main.nml]
  language: python
  files: (?i)(\.(p?nml|lng|png|pcx|wav)|nfogen\.toml|custom_tags\.txt)$
  pass_filenames: false
- id: nfogen-fmt
  name: nfogen fmt
  description: Give each changed NML source one layout.
  entry: nfogen fmt
  language: python
  files: (?i)\.p?nml$
