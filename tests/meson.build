subdir('unit')
if has_store
  subdir('scenarios')
endif
subdir('server')
subdir('client')
subdir('web')
subdir('bench')
