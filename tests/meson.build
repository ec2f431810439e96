subdir('unit')
# Scenarios use the store's SQL and the cluster's encoding, though no Redis.
if has_cluster
  subdir('scenarios')
endif
subdir('server')
subdir('client')
subdir('web')
subdir('bench')
