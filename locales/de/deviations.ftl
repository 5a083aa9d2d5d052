## QA with accepted deviations

deviations-allows = QA ist nicht bestanden: Mit der Freigabe akzeptierst du die Abweichungen im Bericht.
deviations-about-approve = Abweichungen akzeptieren und fortfahren
deviations-record = Du akzeptierst Abweichungen: QA ist nicht bestanden, und der Bericht behält dieses Urteil.
deviations-proposed = Zu akzeptierende Abweichungen
deviations-accepted = Bei QA akzeptierte Abweichungen
deviations-key = { $title }: { $key } zeigt sie.
deviations-place = { $title } ({ $file }, Zeile { $line }):
deviations-none = Diese Entscheidung beruht auf keinen Abweichungen.
key-deviations = Abweichungen
