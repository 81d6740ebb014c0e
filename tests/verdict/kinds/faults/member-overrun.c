// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: `*d++` writes past the end of the 4-byte member that its pointer came from
// Wrong: The loop leaves u.name and sets u.admin, on any machine.
struct user { char name[4]; int admin; } u;
void copy(char *d, const char *s) { while (*s) *d++ = *s++; }
int main(void) { copy(u.name, "alice"); return u.admin; }
