// expect: proved
#include <stdbool.h>
#define LIMIT 9
#define SMALL(x) (0 <= (x) <= LIMIT)
/*@ requires SMALL(x); assigns \nothing; ensures \result == true; */
bool f(int x) { return x <= LIMIT; }
