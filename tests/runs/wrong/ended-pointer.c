// Wrong: it tests a pointer to a local whose function has returned.
int *kept;
void keep(void) { int x = 1; kept = &x; }
int main(void) { keep(); return kept != 0; }
