## Pictures

show-size = “{ $size }” is no usable size. Give columns and rows, such as 100x30, up to { $largest }.
show-extension = { $path } has to end in .svg or .png.
show-no-png = { $path } cannot be written, because this gatecard was built without the feature png. Choose a name that ends in .svg, or install gatecard with its default features.
file-in-agdf = { $path } lies in .agdf, which only an approval may change. Choose another folder.
