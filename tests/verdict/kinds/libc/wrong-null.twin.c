// Corrected: no pointer is null.
#include <stdio.h>
#include <string.h>

/*@ requires 0 < n <= 4 && \valid_read(s + (0 .. n - 1)); */
void copy(const char *s, size_t n) { char b[4]; memcpy(b, s, n); }
/*@ requires \valid(d); */
void move(int *d) { int s = 0; memmove(d, &s, 0); }
/*@ requires 0 < n && \valid(d + (0 .. n - 1)); */
void fill(char *d, size_t n) { memset(d, 0, n); }
/*@ requires valid_read_string(s); */
int compare(const char *s) { return memcmp(s, "a", 0); }
/*@ requires valid_read_string(s); */
int search(const char *s) { return !memchr(s, 0, 0); }
/*@ requires valid_read_string(s); */
size_t measure(const char *s) { return strnlen(s, 0); }
/*@ requires valid_read_string(s); */
int compare_text(const char *s) { return strncmp("a", s, 0); }
/*@ requires \valid(d); */
void copy_text(char *d) { strncpy(d, "a", 0); }
/*@ requires valid_read_string(s); */
void append(const char *s) { char b[4] = ""; strncat(b, s, 0); }
/*@ requires valid_read_string(s); */
void put(const char *s) { fwrite(s, 1, 0, stdout); }
/*@ requires valid_read_string(s); */
void print(const char *s) { printf("%.0s", s); }
