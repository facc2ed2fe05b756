// Puts the page together.

document.title = `gridsan: ${counted(report.errors, 'error')}, ${counted(report.warnings, 'warning')}`;
document.querySelector('main').replaceWith(el('main',
    header_view(),
    report.sweep && sweep_view(report.sweep),
    report.devices.length > 0 && devices_view(report.devices),
    report.kernels.length > 0 && kernels_view(report.kernels),
    report.explanation && explanation_views(report.explanation),
    report.findings.map(finding_view)));
