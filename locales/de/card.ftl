## The card

card-ready = Bereit für deine Entscheidung
card-approve = Jetzt freigeben
card-next = Danach
card-what-helps = So geht es weiter
card-question = Wie entscheidest du über { $gate } von { $run }?
card-report = Der Bericht zur Entscheidung: { $path }
card-completed = Dieser Run ist abgeschlossen.
card-superseded = Ein anderer Run hat diesen abgelöst.
card-abandoned = Dieser Run wurde aufgegeben.
card-nothing-needed = Von dir ist nichts nötig.
card-drafting = In Arbeit: Der Agent hat noch nicht alles fertig, was du für { $gate } brauchst.
card-drafting-next = Das Gate öffnet sich, sobald der Agent seine Arbeit im Run eingetragen hat.
card-unreadable = Prüfung erforderlich: Das Dokument für { $gate } lässt sich nicht anzeigen.
card-unreadable-next = Lass den Agenten diese Datei in Ordnung bringen, an dem Pfad, den der Run nennt.
card-reporting = In Arbeit: Alle nötigen Gates sind bestanden, und der Agent schließt den Run ab.
card-internal = In Arbeit: Diesen Schritt erledigt der Agent selbst; er braucht keine Freigabe.
card-internal-next = Der Run geht weiter, sobald der Agent diesen Schritt als erledigt einträgt.
link-missing = { $gate } (noch nicht erstellt)
link-refused = { $gate } (nicht lesbar)
label-revise = Überarbeiten
label-decline = Ablehnen
label-cancel = Abbrechen
about-approve = Freigeben, damit der Run weitergeht
about-revise = Mit deinen Notizen zurückgeben
about-decline = Nein sagen; das Gate bleibt zu
about-cancel = Ohne Entscheidung verlassen
