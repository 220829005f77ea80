void plugin_is_loading(void);

__attribute__((constructor)) static void wait_for_host(void) { plugin_is_loading(); }
