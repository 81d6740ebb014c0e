// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|PROPERTY_DISPROVED
// unsanitized: an older glibc has no strlcat
// says: bad_literal_room
// says: bad_message
// says: bad_overlap
// says: bad_strlcat
// says: bad_strrchr
// says: bad_cursor
// says: bad_separator
// says: bad_strncpy
// Wrong: each function misuses a function on strings, or claims too much of it.
#include <string.h>

void bad_literal_room(void) { char b[5]; strcpy(b, "hello"); }
void bad_message(void) { char *s = strerror(1); s[0] = 0; }

/*@ requires valid_string(s) && strlen(s) < 8 && \valid(s + (0 .. 31)); */
void bad_overlap(char *s) { strcat(s, s); }

/*@ requires valid_string(path) && valid_read_string(tail) && \valid(path + (0 .. 63));
    requires strlen(path) < 8 && 0 < strlen(tail) < 8 && \separated(path + (0 .. 64), tail + (0 .. 64));
    ensures \result == strlen(path) + strlen(tail); */
size_t bad_strlcat(char *path, const char *tail) { return strlcat(path, tail, 64); }

/*@ requires valid_read_string(s) && 0 <= c <= 255 && strchr(s, c); assigns \nothing; ensures \result == c; */
int bad_strrchr(const char *s, int c) { return *strrchr(s, c); }

/*@ requires \valid(rest) && valid_string(*rest); ensures \result == 0; */
int bad_cursor(char **rest) { strsep(rest, ","); return *rest == 0; }

/*@ ensures \result == ','; */
int bad_separator(void) { char line[4] = "a,b"; char *rest = line; strsep(&rest, ","); return line[1]; }

size_t bad_strncpy(void) { char b[4]; strncpy(b, "hello", 4); return strlen(b); }
