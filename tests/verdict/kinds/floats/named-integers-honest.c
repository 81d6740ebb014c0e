// flags: --level safety
// expect: safe
#include <stdint.h>
typedef _Bool flag;
enum mode { OFF, ON };
struct duty { uint32_t eighths : 3; };
/*@ requires -0.5 <= x <= 255.5; */
uint8_t to_byte(double x) { return x; }
/*@ requires -5 <= x <= 300; */
flag to_flag(double x) { return x; }
/*@ requires 0 <= x <= 1; */
enum mode to_mode(float x) { return x; }
/*@ requires \valid(d) && 0 <= x <= 7.5; */
void to_member(struct duty *d, double x) { d->eighths = x; }
int8_t constant(void) { return (int8_t)127.5; }
