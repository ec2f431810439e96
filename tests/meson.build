subdir('unit')
subdir('scenarios')
subdir('server')
subdir('client')
