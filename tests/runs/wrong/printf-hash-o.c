// Wrong: the text is "010", so this divides by zero.
#include <stdio.h>
int main(void) { char b[8]; return 10 / (snprintf(b, 8, "%#.3o", 8) - 3); }
