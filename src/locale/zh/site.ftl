# What the static site says, besides the app's own words. The Chinese is model-translated.

site-close = 关闭
site-loading = 正在获取引擎。本次访问之后即可离线使用。
site-not-loaded = 引擎加载失败。请检查网络后刷新，或换用较新的浏览器。
site-failed = 处理失败，可能是内存不足。已保存的内容没有任何改动。
site-no-weights = 无法获取三人麻将的模型。请联网后刷新，之后即可离线使用。
site-update = 新版本已就绪。
site-reload = 刷新
site-full = 浏览器的存储空间已满，本次未能保存。请导出对局后删除一些，或清理设备的空间。
site-refused = 浏览器拒绝为本站存储数据。请允许本站的网站数据，或退出无痕浏览。
site-later = 你的对局是由本站的更新版本保存的。请联网后刷新。
site-not-kept = 你的对局只保存在这个浏览器里，而浏览器没有保证会一直保留。请不时导出。把本站添加到主屏幕也有帮助。
site-too-large = 本站最大只能读取 { $most } MiB 的文件。请分成几份再添加。
site-no-links = 本站不从其他网站下载任何内容。请把牌谱保存为文件后再添加。
site-tenhou-link = 请在天凤打开牌谱，保存为文件后添加到这里，或复制全部文本粘贴到这里：
