// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: memcpy writes past the end of the 8-byte member that its pointer came from
#include <string.h>
struct user { char name[8]; int admin; int age; };
int main(void) {
  struct user u = {{0}, 0, 0};
  memcpy(u.name, "0123456789abcde", 16);
  return u.admin;
}
