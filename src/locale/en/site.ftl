# What the static site says, besides the app's own words.

site-close = Close
site-loading = Fetching the engine. After this visit it works offline.
site-not-loaded = The engine could not be loaded. Check the connection and reload, or try a newer browser.
site-failed = The work failed, perhaps for lack of memory. Nothing that you stored has changed.
site-no-weights = The model for three players could not be fetched. Go online and reload; after that it works offline.
site-update = A new version is ready.
site-reload = Reload
site-full = The browser's storage is full, so this was not saved. Export your games and delete some, or free space on this device.
site-refused = The browser refuses to store data for this site. Allow its site data, or leave private browsing.
site-later = Your games were stored by a later version of this site. Go online and reload.
site-not-kept = Your games are only in this browser, which has not promised to keep them. Export them now and then. Adding the site to your home screen helps.
site-too-large = The site reads files of up to { $most } MiB. Add the games in smaller parts.
site-no-links = This site downloads nothing from other sites. Save the game as a file, and add that.
site-tenhou-link = Open the log on Tenhou, and save it as a file to add here, or copy all its text and paste it here:
