- id: tiltyard
  name: tiltyard check
  description: Check the setups of a turn-based battle game
  entry: tiltyard check
  language: rust
  # A setup is checked whole, and a change to one file can break another.
  files: (?i)(\.json|(^|/)Teams/[^/]+\.txt|(^|/)tiltyard\.toml)$
  pass_filenames: false
