// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: `9600 / baud` divides by zero
// Wrong: params[0].bytes is baud's low byte; with in == 0, set() divides by zero.
struct param { unsigned char *bytes; unsigned len; };
unsigned baud; unsigned char name[4];
struct param params[] = { { (unsigned char *)&baud, sizeof baud } };
volatile unsigned char in;
unsigned set(struct param *p, unsigned char v) { baud = 96; p->bytes[0] = v; return 9600 / baud; }
int main(void) { return set(&params[0], in); }
