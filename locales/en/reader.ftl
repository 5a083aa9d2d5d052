## The reader

reader-no-path = This line holds no link, path or id to follow.
reader-no-further = There is no further part in that direction.
reader-no-lines = This is no line of a file.
reader-copied = { $address } was sent to the terminal's clipboard.
reader-match = “{ $query }” { $number } of { $count }
reader-warnings = { $count ->
    [one] 1 warning ({ $key })
   *[other] { $count } warnings ({ $key })
}
link-not-a-file = { $target } lies outside the project. gatecard opens only the project's files.
pick-target = Go to
changes-same-text = The words are the same as before; only the wrapping or the line ends differ.
confirm-never-seen = { $file } has not been on screen since you opened this run.
confirm-partly-seen = Only part of { $file } has been on screen: { $seen } of its { $all } lines of text.
reader-file-changed = { $file } has changed on disk. You see it as it is now.
reader-loading = laying out…
picture-size = { $width } × { $height } pixels
picture-broken = { $path } cannot be drawn: it is broken, or is not a PNG, JPEG, GIF or WebP picture.
picture-too-large = { $path } cannot be drawn: its pixels would take more than { $limit } MiB.
picture-binary = { $path } is neither text nor a picture, so it is not shown. Its size in bytes is { $bytes }.
reader-url-copied = Sent to the terminal's clipboard: { $url }
