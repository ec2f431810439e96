foreach folder : ['unit', 'scenarios', 'client']
  if import('fs').exists(folder / 'meson.build')
    subdir(folder)
  endif
endforeach
