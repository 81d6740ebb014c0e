// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, the flexible array runs into the next member.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
struct { char buffer[8], key[8]; } connection;
struct message { char length, data[]; };

int main(void)
{
    struct message *m = (struct message *)connection.buffer;
    memcpy(m->data, "0123456789", EITHER(7, 10));
    return 0;
}
