gridsan_layer(report USES findings)
