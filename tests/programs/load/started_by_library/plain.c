void call_program(void);

__attribute__((constructor)) static void start(void) { call_program(); }
