// expect: safe
// flags: --valid-range 0x40004400-0x400047ff --valid-range 0x40010000-0x400100ff --level safety
#include <stdint.h>
typedef struct { volatile uint32_t status, data; uint32_t reserved; volatile uint8_t fifo[4]; } Uart;
#define UART ((Uart *)0x40004400u)
#define STATUS (*(volatile uint32_t *)0x40004400u)
#define PORT(n) (*(volatile uint32_t *)(0x40010000u + 4u * (n)))
unsigned sent;
/*@ assigns \nothing; */
uint32_t status(void) { return STATUS; }
/*@ requires sent < 100; assigns UART->data, sent; ensures sent == \old(sent) + 1; */
void put(uint8_t byte) {
  /*@ loop assigns \nothing; */
  while (!(UART->status & 0x80u)) {}
  sent++;
  UART->data = byte;
}
/*@ requires n < 64; assigns \nothing; */
uint32_t port(unsigned n) { return PORT(n); }
int main(void) {
  uint32_t now = status();
  put(UART->fifo[now % 4]);
  return port(now % 64) & 1;
}
