profpass_runtime_sources(heap account.c allocators.c blocks.c byte_sampler.c events.c exact.c feature.c
  growth.c history.c sampled.c sampled_blocks.c site.c)
profpass_runtime_feature(heap)
# A vector load of two sums would have to wait until their separate stores had reached the cache.
set_source_files_properties(account.c allocators.c events.c exact.c
  PROPERTIES COMPILE_OPTIONS ${prof_general_registers_only})

foreach(form IN ITEMS "" RKSt9nothrow_t St11align_val_t St11align_val_tRKSt9nothrow_t)
  list(APPEND operators _Znwm${form} _Znam${form} _ZdlPv${form} _ZdaPv${form})
endforeach()
foreach(form IN ITEMS m mSt11align_val_t)
  list(APPEND operators _ZdlPv${form} _ZdaPv${form})
endforeach()

# In a static link, reallocarray and the sized forms of free reach one of these.
profpass_runtime_hooks(malloc calloc realloc free
  OPTIONAL memalign aligned_alloc posix_memalign valloc pvalloc
  CXX ${operators})
