# For conda, mamba and Binder. A test keeps the packages in step with pyproject.toml.
name: hanoi-kit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12  # Binder reads one version here, not a range
  - anywidget>=0.9.13
  - chardet>=7.4
  - ipython>=7.34
  - ipywidgets>=7.7
  - jinja2>=3.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.8  # matplotlib without Qt
  - nbconvert>=7.16
  - nbformat>=5.9
  - numpy>=1.26
  - pillow>=10
  - psutil>=5.9
  - pip
  - pip:
      - -e .  # the kit itself, which Binder would not install otherwise
