int *let_out(void) { return &u; }
