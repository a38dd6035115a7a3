name: devtool
description: Check a pull request, or say whether a version may ship. Check out with fetch-depth 0 first.
branding: {icon: check-circle, color: green}

inputs:
  command:
    description: >-
      check or release. By default check on a pull request and in a merge queue, unless
      one of the release's own inputs is given, and release otherwise.
  base:
    description: For check, what to compare with. By default the pull request's target.
  title:
    description: For check, the title. By default the pull request's.
  version:
    description: The version. By default the tag being built, else the manifest's.
  ref:
    description: The release's commit. By default the version's tag, else HEAD.
  since:
    description: Where the release's range starts. By default the previous release's tag.
  only:
    description: Run only these release gates, separated by commas.
  skip:
    description: Leave out these release gates.
  issues:
    description: A JSON or CSV export to read the release's issues from.
  offline:
    description: Whether to skip the gates that need GitHub's API.
    default: "false"
  fail-on:
    description: The least severity that fails the step (error, warning or never).
    default: error
  trust:
    description: Whether a release runs the commands in .devtool.toml. Only for code that you control.
    default: "false"
  token:
    description: Needs to read contents and pull requests; for a release also issues, checks and statuses.
    default: ${{ github.token }}
  working-directory:
    description: The checkout.
    default: .
  binary:
    description: A devtool that is installed already. By default it is built from this action's source, and cached.
  archive:
    description: The path of a .tar.gz or .zip from `make dist`, to take devtool from.
  archive-sha256:
    description: The archive's checksum. The step fails if it has another.

outputs:
  command:
    description: What ran, check or release.
    value: ${{ steps.run.outputs.command }}
  result:
    description: pass, fail, or error when something could not be checked.
    value: ${{ steps.run.outputs.result }}
  errors:
    description: How many findings are errors.
    value: ${{ steps.run.outputs.errors }}
  warnings:
    description: How many findings are warnings.
    value: ${{ steps.run.outputs.warnings }}
  binary:
    description: The devtool that ran, for later steps.
    value: ${{ steps.run.outputs.binary }}

# Inputs arrive as variables. Written into a script, a title or a tag's name could be a command.
runs:
  using: composite
  steps:
    - if: inputs.binary == '' && inputs.archive != ''
      id: unpack
      name: Unpack devtool
      shell: bash
      env:
        INPUT_ARCHIVE: ${{ inputs.archive }}
        INPUT_SHA256: ${{ inputs.archive-sha256 }}
      run: |
        if [ -n "$INPUT_SHA256" ]; then
          sum=$(openssl dgst -sha256 -r <"$INPUT_ARCHIVE")
          if [ "${sum%% *}" != "$INPUT_SHA256" ]; then
            echo "::error::the archive's checksum is ${sum%% *}, which is not archive-sha256"
            exit 2
          fi
        fi
        unpacked=$(mktemp -d "$RUNNER_TEMP/unpacked.XXXXXX")
        case $INPUT_ARCHIVE in
          *.zip) unzip -q "$INPUT_ARCHIVE" -d "$unpacked" ;;
          *) tar -xzf - -C "$unpacked" <"$INPUT_ARCHIVE" ;;
        esac
        mkdir -p "$RUNNER_TEMP/devtool-action"
        cp "$unpacked"/*/devtool* "$RUNNER_TEMP/devtool-action"

    # hashFiles sees only the workspace, and the action's ref may be a branch that moves.
    - if: inputs.binary == '' && inputs.archive == ''
      id: source
      name: Identify devtool's source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find . -name .git -prune -o -type f -print | LC_ALL=C sort | git hash-object --no-filters --stdin-paths | git hash-object --stdin)
        echo "digest=$digest" >>"$GITHUB_OUTPUT"

    - if: inputs.binary == '' && inputs.archive == ''
      id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/devtool-action
        key: devtool-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}

    - if: inputs.binary == '' && inputs.archive == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - if: inputs.binary == '' && inputs.archive == '' && steps.cache.outputs.cache-hit != 'true'
      name: Build devtool
      shell: bash
      run: CGO_ENABLED=0 go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/devtool-action/" ./cmd/devtool

    # Saved now, since actions/cache by itself saves nothing from a job that fails.
    - if: inputs.binary == '' && inputs.archive == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/devtool-action
        key: ${{ steps.cache.outputs.cache-primary-key }}

    - id: run
      name: Run devtool
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_TITLE: ${{ inputs.title }}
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
        devtool=${INPUT_BINARY:-$RUNNER_TEMP/devtool-action/devtool}
        command=$INPUT_COMMAND
        if [ -z "$command" ] && [ -z "$INPUT_VERSION$INPUT_REF$INPUT_SINCE$INPUT_ONLY$INPUT_SKIP$INPUT_ISSUES" ]; then
          case $GITHUB_EVENT_NAME in pull_request* | merge_group) command=check ;; esac
        fi
        command=${command:-release}
        shared=(--format=github --fail-on="$INPUT_FAIL_ON" --offline="$INPUT_OFFLINE")
        case $command in
          check)
            arguments=(check "${shared[@]}" --title="$INPUT_TITLE" ${INPUT_BASE:+"--base=$INPUT_BASE"})
            ;;
          release)
            if [ "$INPUT_TRUST" = true ]; then
              "$devtool" trust --yes
            fi
            arguments=(release check "${shared[@]}" --ref="$INPUT_REF" --since="$INPUT_SINCE" --only="$INPUT_ONLY"
              --skip="$INPUT_SKIP" --issues="$INPUT_ISSUES" -- "$INPUT_VERSION")
            ;;
          *)
            echo "::error::the input command must be check or release"
            exit 2
            ;;
        esac

        status=0
        printed=$("$devtool" "${arguments[@]}") || status=$?
        printf '%s\n' "$printed"
        case $status in 0) result=pass ;; 1) result=fail ;; *) result=error ;; esac
        {
          echo "command=$command"
          echo "result=$result"
          echo "errors=$(grep -c '^::error ' <<<"$printed")"
          echo "warnings=$(grep -c '^::warning ' <<<"$printed")"
          echo "binary=$devtool"
        } >>"${GITHUB_OUTPUT:-/dev/null}"
        exit "$status"
