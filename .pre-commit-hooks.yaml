# For pre-commit and prek. `devtool init` covers more: see docs/hooks.md.
- id: devtool-redact
  name: redact secrets
  description: Replaces secrets in what is staged. The run then counts as failed; commit again to finish.
  entry: devtool hooks run pre-commit
  language: system
  stages: [pre-commit]
  pass_filenames: false
  always_run: true
- id: devtool-redact-check
  name: check for secrets
  description: Stops a commit that holds a secret, and changes nothing.
  entry: devtool redact staged --check
  language: system
  stages: [pre-commit]
  pass_filenames: false
  always_run: true
- id: devtool-redact-message
  name: redact the commit message
  entry: devtool hooks run commit-msg --
  language: system
  stages: [commit-msg]
