## QA with accepted deviations

deviations-allows = QA did not pass: approving accepts the deviations that its report lists.
deviations-about-approve = Accept the deviations and let the run move on
deviations-record = You are accepting deviations: QA did not pass, and its report will keep that verdict.
deviations-proposed = Deviations to accept
deviations-accepted = Deviations accepted at QA
deviations-key = { $title }: { $key } shows them.
deviations-place = { $title } ({ $file }, line { $line }):
deviations-none = This decision rests on no deviations.
key-deviations = deviations
