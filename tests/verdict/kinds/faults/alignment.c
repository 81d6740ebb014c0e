// expect: ALARM_NOT_VALID
// flags: --want runs
// says: `*p` uses a pointer that is not aligned to 4 bytes
// Wrong: rx.len is at an odd address: a HardFault on Cortex-M0, SIGBUS on SPARC.
#include <stdint.h>
struct __attribute__((packed)) pkt { uint8_t type; uint32_t len; };
struct pkt rx = {1, 8};
/*@ requires \valid_read(p); assigns \nothing; ensures \result == *p; */
uint32_t load(const uint32_t *p) { return *p; }
/*@ assigns \nothing; ensures \result == 8; */
int main(void) { return load(&rx.len); }
