name: Android app

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  apk:
    runs-on: ubuntu-latest
    # The libraries' sources come from Debian's mirrors.
    container: debian:12
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - name: Build and sign
        env:
          KEYSTORE: ${{ secrets.APK_KEYSTORE }}
          HOB_APK_PASSWORD: ${{ secrets.APK_PASSWORD }}
        run: |
          # A key made here would be lost, and no later release could update this one.
          if [[ -z $KEYSTORE ]]; then
            echo "::error::Set the secrets APK_KEYSTORE (PKCS #12, in Base64) and APK_PASSWORD."
            exit 1
          fi
          export HOB_APK_KEYSTORE=$RUNNER_TEMP/signing.p12
          base64 --decode <<<"$KEYSTORE" >"$HOB_APK_KEYSTORE"
          unset KEYSTORE
          android/build

      - name: Attach the APK and its libraries' sources
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          apt-get install -y --no-install-recommends gh
          tar -cf build/hob-android-libraries.tar -C ~/.cache/hob/android sources
          gh release upload --clobber "$TAG" build/hob.apk build/hob-android-libraries.tar
