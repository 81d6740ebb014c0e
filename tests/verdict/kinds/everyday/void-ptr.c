// expect: proved
#include <stdint.h>
/*@ requires \valid_read((uint8_t *)data); assigns \nothing; */
uint8_t first(const void *data) { const uint8_t *p = data; return *p; }
