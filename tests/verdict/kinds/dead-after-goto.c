// expect: PROPERTY_DEAD
int level;
/*@ assigns \nothing; */
void f(void) { goto end; level = 1 / level; end: ; }
