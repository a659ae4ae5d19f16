/* Takes the place of cuda_error in libgomp's nvptx plugin. */
#include <gpuerr.h>

#ifdef MESSAGE_ONLY

#define cuda_error(status) gpuerr_cuda_string (status)

#else

enum { DESCRIPTION_MAX = 1024 };

/* The buffer lives in the caller's block. A thread-local one would make the
   plugin depend on the dynamic loader's library.  */
#define cuda_error(status) describe_status ((char[DESCRIPTION_MAX]) { 0 }, status)

static const char *
describe_status (char *text, CUresult status)
{
  const gpuerr_domain cuda = GPUERR_DOMAIN_CUDA;
  uint32_t flags = gpuerr_flags (cuda, status);
  const char *hint = gpuerr_hint (cuda, status);
  char summary[GPUERR_FORMAT_MAX];

  /* Only a driver newer than gpuerr has better words.  */
  gpuerr_format_via (summary, sizeof summary, cuda, status,
		     gpuerr_is_known (cuda, status)
		     ? NULL : GPUERR_LOOKUP (cuda_lib.cuGetErrorString));
  snprintf (text, DESCRIPTION_MAX, "%s%s%s%s", summary,
	    flags & GPUERR_FLAG_CONTEXT_LOST ? "; the context is dead"
	    : flags & GPUERR_FLAG_CONTEXT_MAYBE_LOST ? "; the context may be dead" : "",
	    *hint ? "\n  hint: " : "", hint);
  return text;
}

#endif
