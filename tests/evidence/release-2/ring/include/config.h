#define LAST (CAPACITY - 1)
