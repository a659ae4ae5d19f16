project('consumer', 'c')
executable('with_shared', 'main.c', dependencies: dependency('gpuerr'))
executable('with_static', 'main.c', dependencies: dependency('gpuerr-static'))
