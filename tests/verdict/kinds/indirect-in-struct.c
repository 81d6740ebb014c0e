// expect: INDIRECT_CALL
struct device { void (*reset)(void); };
/*@ requires \valid_read(d); */
void boot(const struct device *d) { d->reset(); }
