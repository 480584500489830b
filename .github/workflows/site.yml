name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write
  pages: write
  id-token: write

concurrency:
  group: site
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install ".[deno]"  # Deno fetches what makes the pages live
      - run: hanoi-kit site "$RUNNER_TEMP/site" --repo "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" --ref "$GITHUB_SHA"
      - name: Refuse to publish pages that run no code
        run: test -f "$RUNNER_TEMP/site/live/lesson.js"
      # Colab opens only notebooks that are in a repository, so the site is a branch as well.
      - name: Replace the gh-pages branch
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git switch --orphan gh-pages
          git --work-tree="$RUNNER_TEMP/site" add --all
          git commit --quiet --message "Publish the site of $GITHUB_SHA"
          git push --force origin gh-pages
      # A push with the workflow's own token starts no Pages build, so the site is deployed here.
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site
      - id: deployment
        uses: actions/deploy-pages@v4
