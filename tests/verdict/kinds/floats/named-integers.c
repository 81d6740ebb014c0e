// flags: --level safety --want wp
// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// fails: to_byte to_size to_mode to_member added returned constant
// Wrong: each converts a float that may lie just outside an integer type with a name of its own.
#include <stddef.h>
#include <stdint.h>
enum mode { OFF, ON };
struct duty { uint32_t eighths : 3; };
/*@ requires 0 <= x <= 256; */
uint8_t to_byte(double x) { return x; }
/*@ requires -2 <= n <= 5; */
size_t to_size(int n) { return (size_t)(n * 0.5); }
/*@ requires -1 <= x <= 1; */
enum mode to_mode(float x) { return x; }
/*@ requires \valid(d) && 0 <= x <= 8; */
void to_member(struct duty *d, double x) { d->eighths = x; }
/*@ requires 0 <= x <= 1; */
uint8_t added(uint8_t r, float x) { r += x; return r; }
/*@ assigns \nothing; ensures 0 <= \result <= 256; */
double most(void) { return 256; }
uint8_t returned(void) { uint8_t r = most(); return r; }
int8_t constant(void) { return (int8_t)128.0; }
