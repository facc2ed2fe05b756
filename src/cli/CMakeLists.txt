gridsan_layer(cli USES runtime report LINKS CLI11::CLI11)
