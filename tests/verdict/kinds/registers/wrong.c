// expect: ALARM_NOT_VALID|GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --valid-range 0x40004400-0x400047ff --valid-range 0x40010000-0x400100ff --level safety
// says: in_gap
// says: in_end
// says: in_twice
// says: in_index
// says: in_misaligned
// says: in_plain
#include <stdint.h>
typedef struct { volatile uint32_t status, data; uint32_t reserved; volatile uint8_t fifo[4]; } Uart;
#define UART ((Uart *)0x40004400u)
#define STATUS (*(volatile uint32_t *)0x40004400u)
#define PORT(n) (*(volatile uint32_t *)(0x40010000u + 4u * (n)))
uint32_t in_gap(void) { return *(volatile uint32_t *)0x40008000u; }
uint32_t in_end(void) { return ((volatile uint32_t *)0x400047fcu)[1]; }
uint32_t in_twice(void) { return STATUS ? 100 / STATUS : 0; }
/*@ requires n <= 64; */
uint32_t in_index(unsigned n) { return PORT(n); }
uint32_t in_misaligned(void) { return *(volatile uint32_t *)0x40004402u; }
int in_plain(void) { *(uint32_t *)0x40010000u = 1; *(uint8_t *)0x40010000u = 0; return 10 / *(uint32_t *)0x40010000u; }
