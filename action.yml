name: devtool release check
description: Say whether this version may ship. Check out with fetch-depth 0 first.
branding: {icon: check-circle, color: green}

inputs:
  version:
    description: The version. By default the tag being built, else the manifest's.
  ref:
    description: The commit. By default the version's tag, else HEAD.
  since:
    description: Where the range starts. By default the previous release's tag.
  only:
    description: Run only these gates, separated by commas.
  skip:
    description: Leave out these gates.
  issues:
    description: A JSON or CSV export to read issues from.
  offline:
    description: Whether to skip the gates that need GitHub's API.
    default: "false"
  fail-on:
    description: The least severity that fails the step (error, warning or never).
    default: error
  trust:
    description: Whether to run the commands in .devtool.toml. Only for code that you control.
    default: "false"
  token:
    description: Needs to read contents, issues, pull requests, checks and statuses.
    default: ${{ github.token }}
  working-directory:
    description: The checkout.
    default: .
  binary:
    description: A devtool that is installed already. By default it is built from this action's source.

runs:
  using: composite
  steps:
    - if: inputs.binary == ''
      uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - if: inputs.binary == ''
      name: Build devtool
      shell: bash
      run: CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/devtool" ./cmd/devtool

    # Inputs arrive as variables. Written into the script, a tag's name could be a command.
    - name: Check the release
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_VERSION: ${{ inputs.version }}
        INPUT_REF: ${{ inputs.ref }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_ONLY: ${{ inputs.only }}
        INPUT_SKIP: ${{ inputs.skip }}
        INPUT_ISSUES: ${{ inputs.issues }}
        INPUT_OFFLINE: ${{ inputs.offline }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_TRUST: ${{ inputs.trust }}
        INPUT_BINARY: ${{ inputs.binary }}
      run: |
        devtool=${INPUT_BINARY:-$RUNNER_TEMP/devtool}
        if [ "$INPUT_TRUST" = true ]; then
          "$devtool" trust --yes
        fi
        "$devtool" release check --format=github --fail-on="$INPUT_FAIL_ON" --offline="$INPUT_OFFLINE" \
          --ref="$INPUT_REF" --since="$INPUT_SINCE" --only="$INPUT_ONLY" --skip="$INPUT_SKIP" \
          --issues="$INPUT_ISSUES" -- "$INPUT_VERSION"
