// Import this before Ink. Under a user's own DEV=true, Ink would look for React's developer tools as it loads.
delete process.env.DEV;
