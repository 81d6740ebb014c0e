/* Takes the place of E-ACSL's reporter. It writes to a file of its own, so that the program's output can neither
   hide a violation nor pass for one.

   A record is a list of fields, each ended by byte 31, and is itself ended by byte 30: "held" or "failed", file,
   line, function, kind, names, predicate, then a name and a value for each term. */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "instrumentation_model/e_acsl_assert.h"

enum { SLOTS = 1 << 16, PROBES = 64, STOPPED = 134 };

extern char **environ;
static char **environment;
static const char *log_path, *temporary_directory;

__attribute__((constructor)) static void start(void) {
  /* Whole lines survive a crash or the time limit. */
  static char buffer[BUFSIZ];
  setvbuf(stdout, buffer, _IOLBF, sizeof buffer);
  log_path = getenv("FRAMA_C_MCP_RECORDS");
  temporary_directory = getenv("TMPDIR");
  environment = environ;
}

/* E-ACSL's start-up walks `environ` itself to its end, after which getenv finds nothing. */
void __restore_environment(void) { environ = environment; }

/* glibc's ignores TMPDIR, and a confined program cannot write in /tmp. */
__attribute__((weak)) FILE *tmpfile(void) {
  char path[4096];
  snprintf(path, sizeof path, "%s/tmpfile-XXXXXX", temporary_directory);
  int descriptor = mkstemp(path);
  if (descriptor < 0) return NULL;
  unlink(path);
  return fdopen(descriptor, "w+");
}

/* Each outcome of each check is recorded once. */
static int is_first(const eacsl_assert_data_t *check, int holds) {
  static struct { const char *text; int line, holds; } seen[SLOTS];
  uintptr_t hash = ((uintptr_t)check->pred_txt + check->line) * 2654435761u + holds;
  for (int probe = 0; probe < PROBES; probe++) {
    __typeof__(&seen[0]) slot = &seen[(hash + probe) % SLOTS];
    if (slot->text == check->pred_txt && slot->line == check->line && slot->holds == holds) return 0;
    if (!slot->text) {
      slot->text = check->pred_txt, slot->line = check->line, slot->holds = holds;
      return 1;
    }
  }
  return !holds;
}

static void record(const eacsl_assert_data_t *check, int holds) {
  FILE *log = log_path ? fopen(log_path, "a") : NULL;
  if (!log) {
    if (holds) return;
    fprintf(stderr, "%s:%d: %s failed: %s\n", check->file, check->line, check->kind, check->pred_txt);
    abort();
  }
  fprintf(log, "%s\37%s\37%d\37%s\37%s\37%s\37%s\37", holds ? "held" : "failed", check->file, check->line, check->fct,
          check->kind, check->name ? check->name : "", check->pred_txt);
  for (eacsl_assert_data_value_t *value = holds ? NULL : check->values; value; value = value->next) {
    fprintf(log, "%s\37", value->name);
    eacsl_print_value_content(log, value);
    fputc('\37', log);
  }
  fputc('\36', log);
  fclose(log);
}

/* E-ACSL does not track a shared library's own data, such as gmtime's result, and takes it for invalid. */
static int guards_library_data(const eacsl_assert_data_t *check) {
  Dl_info program, owner;
  if (!check->name || strcmp(check->name, "rte/mem_access") || !dladdr(&log_path, &program)) return 0;
  for (eacsl_assert_data_value_t *value = check->values; value; value = value->next)
    if (value->type == E_ACSL_PTR && dladdr((void *)value->content.value_ptr, &owner) &&
        owner.dli_fbase != program.dli_fbase)
      return 1;
  return 0;
}

void eacsl_runtime_assert(int predicate, eacsl_assert_data_t *check) {
  int saved_errno = errno, holds = predicate || guards_library_data(check);
  if (is_first(check, holds)) record(check, holds);
  if (!holds && check->blocking) {
    fflush(NULL);
    _exit(STOPPED);
  }
  errno = saved_errno;
}

/* C's own assert, as Frama-C's assert.h expands it. */
void __FC_assert(int holds, const char *file, int line, const char *expression) {
  eacsl_assert_data_t check = {.blocking = 1, .kind = "C assert", .pred_txt = expression, .file = file, .fct = "", .line = line};
  eacsl_runtime_assert(holds, &check);
}
