// Corrected: each float lies inside the type.
#include <stddef.h>
#include <stdint.h>
enum mode { OFF, ON };
struct duty { uint32_t eighths : 3; };
/*@ requires 0 <= x <= 255; */
uint8_t to_byte(double x) { return x; }
/*@ requires 0 <= n <= 5; */
size_t to_size(int n) { return (size_t)(n * 0.5); }
/*@ requires 0 <= x <= 1; */
enum mode to_mode(float x) { return x; }
/*@ requires \valid(d) && 0 <= x <= 7; */
void to_member(struct duty *d, double x) { d->eighths = x; }
/*@ requires 0 <= x <= 1 && r == 254; */
uint8_t added(uint8_t r, float x) { r += x; return r; }
/*@ assigns \nothing; ensures 0 <= \result <= 255; */
double most(void) { return 255; }
uint8_t returned(void) { uint8_t r = most(); return r; }
int8_t constant(void) { return (int8_t)127.0; }
