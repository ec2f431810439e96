foreach page : ['slidepuzzle.6', 'slidepuzzled.6']
  custom_target(
    page,
    input: page + '.scd',
    output: page,
    command: scdoc,
    feed: true,
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man6',
  )
endforeach
