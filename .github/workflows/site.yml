# Publishes the course on GitHub Pages. docs/teacher/site.md has the steps. This has not been run on GitHub.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python -m pip install '.[web]'
      - name: Build the site
        env:
          # Repository variables, such as "pl" and "yes".
          SITE_LANGUAGE: ${{ vars.SITE_LANGUAGE || 'en' }}
          SITE_SOLUTIONS: ${{ vars.SITE_SOLUTIONS }}
        run: |
          options=(--lessons . --language "$SITE_LANGUAGE")
          case "${SITE_SOLUTIONS,,}" in
            "" | no) ;;
            yes) options+=(--solutions) ;;
            *) echo "SITE_SOLUTIONS must be yes or no." >&2; exit 1 ;;
          esac
          gamekit site gamekit-site "${options[@]}"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: gamekit-site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
