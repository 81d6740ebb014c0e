// expect: proved
// The user's functions, in C and in logic, do not get the meaning of libc's of the same name.

/*@ logic integer strlen{L}(char *s, integer n) = n <= 0 ? 0 : 1; */

/*@ assigns \nothing; ensures \result == strlen(s, n); */
int strnlen(const char *s, int n) { return n > 0; }

/*@ assigns \nothing; ensures \result == 7; */
unsigned long strlen(const char *s) { return 7; }

/*@ assigns \nothing; ensures \result == 3; */
int memchr(int c) { return 3; }

/*@ assigns \nothing; ensures \result == 11; */
int main(void) { return strlen("ab") + strnlen("", 2) + memchr(0); }
