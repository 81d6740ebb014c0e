// expect: TYPE_PUNNING|ALARM_NOT_VALID
// flags: --level program --precision 0
// Wrong: WP would prove the division, as it keeps the types apart.
#include "__fc_builtin.h"
int inverse(int *word, unsigned char *byte, int value) { *word = 1; *byte = value; return 10 / *word; }
int main(void) { int word; return inverse(&word, (unsigned char *)&word, Frama_C_interval(0, 1)); }
