// expect: MEMORY_MODEL_HYPOTHESIS
struct config { int mode; } config;
struct sink { int *out; };
/*@ requires \valid(s) && \valid(s->out); assigns config.mode, *s->out; ensures config.mode == 1 && *s->out == 0; */
void arm(struct sink *s) { config.mode = 1; *s->out = 0; }
